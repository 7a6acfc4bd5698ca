"""Kills a game at random moments, and checks that no turn that was shown as done is lost."""

import sys

from tests.storage.kills import lost_turns

if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    print("{} kills: {} of {} confirmed turns lost".format(count, *lost_turns(count)))
