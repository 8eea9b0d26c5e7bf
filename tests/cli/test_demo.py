from click.testing import CliRunner

from tallycam.cli.app import app


def test_the_demo_agrees_with_its_films_and_saves_no_game(tmp_path, home):
    result = CliRunner().invoke(app, ["demo", "--out", str(tmp_path / "films")])
    assert result.exit_code == 0, result.output
    assert result.stdout.count("agree with the film's truth") == 2
    kept = {path.name for path in (tmp_path / "films").iterdir()}
    assert kept >= {"lucky.mp4", "lucky.json", "knock.mp4", "knock.json"}
    assert not home.exists()
