import pytest

from cli import i18n


@pytest.fixture(autouse=True)
def english_with_symbols():
    """The language and style belong to the process, so no test may leave its own behind."""
    language, style = i18n.language(), i18n.style()
    i18n.set_language("en")
    i18n.set_style(i18n.Style.SYMBOLS)
    yield
    i18n.set_language(language)
    i18n.set_style(style)
