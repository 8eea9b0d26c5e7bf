"""What the views of every family, and the API's other types, are built from."""

from pydantic import BaseModel, ConfigDict


class View(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, from_attributes=True)


class Body(BaseModel):
    """A misspelt field is refused, not passed over."""

    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid")
