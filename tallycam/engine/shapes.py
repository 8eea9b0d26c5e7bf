"""Strict reading of JSON that people may have edited: each refusal says where and why."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import MISSING, fields, is_dataclass
from enum import StrEnum
from types import NoneType
from typing import Annotated, Any, TypeVar, get_args, get_origin

from tallycam.engine.setup import Name, RuleError, one_of
from tallycam.errors import TallycamError
from tallycam.language import Phrase

T = TypeVar("T")
Reader = Callable[[Any, str], T]
"""Takes a JSON value and what to call it in a refusal."""

MAX_ENTRIES = 100
MAX_TEXT_LENGTH = 200
_LARGEST_NUMBER = 10**9
_LONGEST_QUOTE = 40


class RecordError(TallycamError):
    """This is not a record that tallycam can read."""


def parse(content: bytes | str) -> Any:
    """UTF-8, UTF-16 and UTF-32 are told apart by `json`, with or without a byte order mark."""
    if isinstance(content, str):
        content = content.removeprefix("\ufeff")
    if not content.strip():
        raise RecordError("the record is empty")
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise RecordError("the record is not text in UTF-8 or UTF-16") from None
    except json.JSONDecodeError as error:
        raise RecordError(
            "the record is not valid JSON at line {line}, column {column}: {cause}",
            line=error.lineno,
            column=error.colno,
            cause=error.msg,
        ) from None
    except RecursionError:
        raise RecordError("the record's JSON is nested too deeply") from None
    except ValueError:
        raise RecordError("the record holds a number that is far too long") from None


def text(value: Any, what: str) -> str:
    if not isinstance(value, str):
        raise _not(Phrase("text"), value, what)
    if len(value) > MAX_TEXT_LENGTH:
        raise RecordError(
            "{what} holds text of more than {most} characters", what=what, most=MAX_TEXT_LENGTH
        )
    return value


def flag(value: Any, what: str) -> bool:
    if not isinstance(value, bool):
        raise _not(Phrase("true or false"), value, what)
    return value


def whole_number(value: Any, what: str) -> int:
    if type(value) is not int and not (isinstance(value, float) and value.is_integer()):
        raise _not(Phrase("a whole number"), value, what)
    if abs(value) > _LARGEST_NUMBER:
        raise _not(Phrase("a much smaller number"), value, what)
    return int(value)


def anything(value: Any, what: str) -> Any:
    return value


def list_of(item: Reader[T], most: int = MAX_ENTRIES) -> Reader[tuple[T, ...]]:
    def read(value: Any, what: str) -> tuple[T, ...]:
        if not isinstance(value, list | tuple):
            raise _not(Phrase("a list"), value, what)
        _check_size(value, most, what)
        return tuple(item(each, f"{what}[{index}]") for index, each in enumerate(value))

    return read


def mapping_of(item: Reader[T], key: Reader[str] = text) -> Reader[dict[str, T]]:
    def read(value: Any, what: str) -> dict[str, T]:
        if not isinstance(value, dict):
            raise _not(Phrase("an object"), value, what)
        _check_size(value, MAX_ENTRIES, what)
        names = [key(name, what) for name in value]
        entries = _without_repeats(zip(names, value.values(), strict=True))
        return {name: item(each, f"{what}[{_quoted(name)}]") for name, each in entries.items()}

    return read


def word_of(words: Iterable[str], kind: str | Phrase) -> Reader[str]:
    """One of these words, in any letter case."""

    def read(value: Any, what: str) -> str:
        try:
            return one_of(words, text(value, what), kind)
        except RuleError as error:
            raise RecordError(error.phrase) from None

    return read


def instance_of(kind: type[Any], readers: Mapping[str, Reader[Any]]) -> Reader[Any]:
    """A dataclass, with a reader for each field's name. A `null` counts as left out."""

    def read(value: Any, what: str) -> Any:
        known = {each.name: each for each in fields(kind)}
        given = mapping_of(anything, word_of(known, f"field of {what}"))(value, what)
        for name, field in known.items():
            if given.get(name) is None and field.default is MISSING:
                raise RecordError('{what} lacks "{name}"', what=what, name=name)
        return kind(**{n: readers[n](each, n) for n, each in given.items() if each is not None})

    return read


def reader_of(kind: Any, name: Reader[str]) -> Reader[Any]:
    """For a type, such as an event's. An `Annotated` one brings its reader, or is a `Name`."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return name if kind == Name else parts[1]
    if origin is Mapping:
        return mapping_of(reader_of(parts[1], name), reader_of(parts[0], name))
    if origin in (tuple, Sequence):
        return list_of(reader_of(parts[0], name))
    if parts:  # A union: with `None`, or of something plain and then a dataclass.
        readers = [reader_of(part, name) for part in parts if part is not NoneType]
        return lambda value, what: readers[-1 if isinstance(value, dict) else 0](value, what)
    if issubclass(kind, StrEnum):
        return word_of(kind, kind.__name__.lower())
    if isinstance(kind, type) and is_dataclass(kind):
        return instance_of(kind, {each.name: reader_of(each.type, name) for each in fields(kind)})
    scalars: dict[type, Reader[Any]] = {bool: flag, int: whole_number, str: text}
    return scalars[kind]


def plain(value: Any) -> Any:
    """What `json` can write. A dataclass loses the fields that are at their defaults."""
    if is_dataclass(value):
        entries = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: plain(each) for field, each in entries if each != field.default}
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return value


def _check_size(entries: Sized, most: int, what: str) -> None:
    if len(entries) > most:
        raise RecordError("{what} has more than {most} entries", what=what, most=f"{most:,}")


def _without_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise RecordError("{key} is given twice in one object", key=_quoted(key))
        entries[key] = value
    return entries


def _not(wanted: Phrase, value: Any, what: str) -> RecordError:
    return RecordError(
        "{what} must be {wanted}, not {value}", what=what, wanted=wanted, value=_quoted(value)
    )


def _quoted(value: Any) -> str:
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "a list"
    quote = json.dumps(value, ensure_ascii=False, default=repr)
    quote = quote.encode(errors="backslashreplace").decode()  # JSON allows half a surrogate pair
    return quote if len(quote) <= _LONGEST_QUOTE else f"{quote[:_LONGEST_QUOTE]}…"
