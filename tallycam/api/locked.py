"""What a browser without the token is shown. It stands alone, as every other file is refused."""

import base64
import hashlib
from html import escape
from http import HTTPStatus

from starlette.responses import HTMLResponse

from tallycam.language import Language, Phrase

_NO_CODE = Phrase("Scan the code to join")
_OLD_CODE = Phrase("This code no longer works: scan it again")
_WHERE = Phrase(
    "The QR code is on the computer that runs tallycam: in its terminal, "
    "and in the app under Add a phone. Scan it with this phone’s camera."
)
_STYLE = (
    "body{max-width:26rem;margin:20vh auto;padding:1.5rem;font:1.2rem/1.4 system-ui;"
    "background:light-dark(#f8f2e6,#15191b)}h1{line-height:1.15}"
)
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "WWW-Authenticate": "Bearer",
}


def locked_page(language: Language, *, had_code: bool) -> HTMLResponse:
    title = _OLD_CODE if had_code else _NO_CODE
    page = f"""<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>tallycam</title>
<style>{_STYLE}</style>
<main><h1>{escape(title.text(language))}</h1><p>{escape(_WHERE.text(language))}</p></main>
</html>"""
    return HTMLResponse(page, HTTPStatus.UNAUTHORIZED, _HEADERS)
