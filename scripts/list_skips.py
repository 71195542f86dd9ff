"""Prints a line for each reason why tests were skipped, from the XML of GoogleTest and pytest."""

import collections
import sys
from xml.etree import ElementTree


def main() -> None:
    # GoogleTest puts the test's place on a line before the reason.
    reasons = collections.Counter(
        skip.attrib["message"].strip().splitlines()[-1]
        for file in sys.argv[1:]
        for skip in ElementTree.parse(file).iter("skipped")
    )
    for reason, count in reasons.most_common():
        print(f"Skipped {count}: {reason}")


if __name__ == "__main__":
    main()
