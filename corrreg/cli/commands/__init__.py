"""One module for each group of commands, and the options that they share."""

from typing import Annotated

import typer

Language = Annotated[str, typer.Option("--lang", help="Language of the output: en, bg or pl.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that already exist.")]
