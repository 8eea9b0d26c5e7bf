import pytest
from click.testing import CliRunner

from tallycam.cli.app import SECTIONS, app
from tallycam.cli.tables import table_lines

NAMES = [name for section in SECTIONS.values() for name in section]


def run(*arguments, **environment):
    return CliRunner().invoke(app, arguments, env=environment)


@pytest.mark.parametrize("name", NAMES)
def test_every_command_is_listed_and_has_help(name):
    assert f"\n  {name} " in run("--help").stdout
    assert f"Usage: tallycam {name} " in run(name, "--help").stdout


def test_the_bare_command_ends_with_what_to_do_next():
    result = run()
    assert result.exit_code == 0
    assert "tallycam serve" in result.stdout.partition("To begin")[2]


def test_a_mistyped_command_gets_a_suggestion():
    result = run("wacth")
    assert result.exit_code == 2 and "'watch'" in result.stderr


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "PowerShell"])
def test_each_shell_has_a_completion_script(shell):
    script = CliRunner().invoke(app, ["completion", shell]).stdout
    assert "_TALLYCAM_COMPLETE" in script and f"{shell.lower()}_complete" in script


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("re", ["plain,read", "plain,replay"]),
        ("watch --game k", ["plain,knock"]),
        ("watch --language h", ["plain,hu"]),
        ("read hol", ["file,hol"]),
    ],
)
def test_tab_completes_commands_choices_and_files(typed, offered):
    line = {"COMP_WORDS": f"tallycam {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert run(_TALLYCAM_COMPLETE="bash_complete", **line).stdout.split() == offered


def test_a_table_lines_up_wide_letters_and_folds_to_fit():
    rows = [["美咲", "one two three four"], ["Zoe\u0308", ""]]
    assert list(table_lines(rows, ["Who", "What"], room=21)) == [
        "╭──────┬────────────╮",
        "│ Who  │ What       │",
        "├──────┼────────────┤",
        "│ 美咲 │ one two    │",
        "│      │ three four │",
        "│ Zoe\u0308  │            │",
        "╰──────┴────────────╯",
    ]
