"""Serving the page: its files, the routes that it alone uses, and its manifest."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from tallycam.api.routes import screens

STATIC = Path(__file__).parent / "static"
# Some Windows machines map these to the wrong type, and a browser then refuses to load them.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
ICON_SIDES = (192, 512)

_router = APIRouter(include_in_schema=False)


def add_page(app: FastAPI) -> None:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.include_router(_router)
    app.include_router(screens.router, prefix="/api")


@_router.api_route("/tv", methods=["GET", "HEAD"])
@_router.api_route("/", methods=["GET", "HEAD"])
async def page() -> FileResponse:
    return FileResponse(STATIC / "index.html")


@_router.get("/manifest.webmanifest")
async def manifest(request: Request) -> JSONResponse:
    token = request.app.state.access.token
    icons = [
        {"src": f"/static/logo-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in ICON_SIDES
    ]
    content = {
        "id": "/",
        "name": "tallycam",
        # iOS may give an app on the home screen cookies of its own, so it needs the token again.
        "start_url": f"/?token={token}" if token else "/",
        # Not standalone: the warning about our certificate needs the browser's own controls.
        "display": "minimal-ui",
        "background_color": "#f8f2e6",
        "theme_color": "#17694d",
        "icons": icons,
    }
    return JSONResponse(content, media_type="application/manifest+json")
