"""Refresh and compile the catalogs, and list what is left to translate. Exits 1 if anything is."""

import sys

from cli.i18n.locale.refresh import TRANSLATED, extract, refresh

if __name__ == "__main__":
    phrases = extract()
    missing = [(code, template) for code in TRANSLATED for template in refresh(code, phrases)]
    for code, template in missing:
        print(f"{code}: {template}")
    sys.exit(bool(missing))
