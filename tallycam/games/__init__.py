"""A folder for each family of games: all that tallycam knows of it beyond its rules."""
