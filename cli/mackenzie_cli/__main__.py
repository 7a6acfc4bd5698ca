from mackenzie_cli.main import main

main()
