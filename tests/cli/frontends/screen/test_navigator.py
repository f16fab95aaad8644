from importlib.util import find_spec

from cli.frontends.screen.navigator import FROM_HOME, FROM_TABLE


def test_every_module_that_is_preloaded_by_name_exists():
    assert [name for name in (*FROM_HOME, *FROM_TABLE) if find_spec(name) is None] == []
