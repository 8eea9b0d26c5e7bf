"""`tallycam completion`: tab completion for a shell."""

import click
from click.shell_completion import get_completion_class

from tallycam.cli.options import Word


@click.command()
@click.argument("shell", type=Word(["bash", "zsh", "fish", "powershell"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script for your shell's tab completion. Add its line to your shell's profile:

    \b
    bash        eval "$(tallycam completion bash)"
    zsh         eval "$(tallycam completion zsh)"
    fish        tallycam completion fish | source
    PowerShell  tallycam completion powershell | Out-String | Invoke-Expression
    """
    completer = get_completion_class(shell)
    assert completer is not None
    click.echo(
        completer(context.find_root().command, {}, "tallycam", "_TALLYCAM_COMPLETE").source()
    )
