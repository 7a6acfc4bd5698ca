import pytest

from mackenzie_calibration.errors import SheetError
from mackenzie_calibration.sheets import read_sheet

SHEET = "image,x,y,size,colour,face\nwürfel 1.jpg,10.5,1200.25,40,grey,3\nempty.jpg,,,,,\n"
FORMS = {
    "BOM": SHEET.encode("utf-8-sig"),
    "CRLF": SHEET.replace("\n", "\r\n").encode(),
    "UTF-16 with tabs": SHEET.replace(",", "\t").encode("utf-16"),
    "Windows-1252": SHEET.encode("cp1252"),
    "semicolons": ("sep=;\n" + SHEET.replace(",", ";").replace("0.5", "0,5").replace("1200.25", "1.200,25")).encode(),
    "case and spaces": SHEET.replace("colour,face", "Color,FACE")
    .replace("grey,3", "Gray ,3.0")
    .replace(",", " , ")
    .encode(),
    "title and empty rows": ("My dice, today\n\n" + SHEET.replace("\n", "\n,,,,,\n\n")).encode(),
    "other columns": 'face,n,image,x,y,size,colour\n3,"a,b",würfel 1.jpg,10.5,1200.25,40,grey\n,,empty.jpg'.encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_sheet_is_the_same_however_it_is_saved(tmp_path, form):
    (tmp_path / "sheet.csv").write_bytes(FORMS[form])
    sheet = read_sheet(tmp_path / "sheet.csv")
    rows = {
        path.name: [(each.x, each.y, each.size, each.colour, each.face) for each in labels]
        for path, labels in sheet.items()
    }
    assert rows == {"würfel 1.jpg": [(10.5, 1200.25, 40, "grey", "3")], "empty.jpg": []}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header"),
        (SHEET.replace(",size", ""), "'size'"),
        (SHEET.replace("10.5", "ten"), "line 2: x"),
        (SHEET.replace("10.5", "nan"), "line 2: x"),
        (SHEET.replace("10.5", "10,5"), "more cells"),
        (SHEET.replace("1200.25", '"1,200"'), "thousands or decimals"),
        (SHEET + "a.jpg,,,,,\n" * 20000, "20,000 rows"),
    ],
    ids=range(7),
)
def test_a_bad_sheet_is_refused_by_its_cause(tmp_path, content, cause):
    (tmp_path / "sheet.csv").write_text(content, encoding="utf-8")
    with pytest.raises(SheetError, match=cause):
        read_sheet(tmp_path / "sheet.csv")
