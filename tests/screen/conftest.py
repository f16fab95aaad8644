import pytest

from cli import i18n
from tests.screen.program import Program


@pytest.fixture(autouse=True)
def english():
    language, style = i18n.language(), i18n.style()
    i18n.set_language("en")
    i18n.set_style(i18n.Style.SYMBOLS)
    yield
    i18n.set_language(language)
    i18n.set_style(style)


@pytest.fixture
def start(tmp_path):
    programs = []

    def start(*arguments, **options):
        programs.append(Program(tmp_path, *arguments, **options))
        return programs[-1]

    yield start
    for program in programs:
        program.close()
