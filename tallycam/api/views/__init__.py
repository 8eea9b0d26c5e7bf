"""What the API takes and gives, as types. The rules stay in the engine: these only describe."""
