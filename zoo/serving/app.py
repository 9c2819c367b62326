"""The HTTP app: a thin layer over one detector."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib import resources
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import HTMLResponse
from starlette.exceptions import HTTPException
from starlette.routing import Route
from starlette.types import ASGIApp

import zoo
from zoo.inference.detector import Detector
from zoo.serving.detect import add_detect_route
from zoo.serving.errors import Refusal
from zoo.serving.gate import Gate
from zoo.serving.meter import Meter
from zoo.serving.model import ServedModel
from zoo.serving.perspective.routes import add_perspective_routes
from zoo.serving.routes import JsonPosts
from zoo.serving.settings import Settings


def create_app(detector: Detector, settings: Settings) -> ASGIApp:
    """The app that `toxic-zoo serve` runs."""
    model = ServedModel(detector, settings.name)
    api = _routes(model, settings)
    app: ASGIApp = Gate(
        JsonPosts(api, api.routes), settings.limits, settings.api_key, settings.cors
    )
    if settings.cors:
        app = CORSMiddleware(app, settings.cors, allow_methods=["GET", "POST"], allow_headers=["*"])
    paths = {route.path for route in api.routes if isinstance(route, Route)}
    return Meter(app, model.metrics, paths, settings.access_log)


def _routes(model: ServedModel, settings: Settings) -> FastAPI:
    detector = model.detector
    page = (resources.files(__package__) / "page.html").read_bytes()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with closing(model):  # after a forced stop too, as no signal ends the side process
            yield

    app = FastAPI(
        title="toxic-zoo",
        version=zoo.__version__,
        servers=[{"url": settings.public_url.removesuffix("/")}] if settings.public_url else None,
        docs_url=None,  # FastAPI's own documentation pages load scripts from elsewhere
        redoc_url=None,
        lifespan=lifespan,
    )
    add_detect_route(app.router, model, settings.limits)
    add_perspective_routes(app.router, model, settings)
    for kind in (Refusal, HTTPException):
        app.add_exception_handler(kind, _refuse)

    @app.head("/health", include_in_schema=False)
    @app.get("/health")
    async def health() -> dict[str, Any]:
        return {
            "status": "ok",
            "model": model.identity,
            "task": detector.task,
            "threshold": detector.threshold,
            "flag_on": detector.flag_on,
            "languages": detector.languages,
            "attributes": detector.attributes,
            "kinds": detector.kinds,
        }

    @app.get("/metrics", response_class=Response)
    async def prometheus_metrics() -> Response:
        return model.metrics.response()

    @app.get("/", include_in_schema=False)
    async def try_it() -> Response:
        return HTMLResponse(page)

    return app


async def _refuse(request: Request, error: Any) -> Response:
    refusal = error if isinstance(error, Refusal) else Refusal(error.status_code, error.detail)
    return refusal.response(request.scope["path"])
