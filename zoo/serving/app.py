"""The HTTP app: a thin layer over one detector."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib import resources
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import HTMLResponse
from starlette.exceptions import HTTPException

import zoo
from zoo.inference.detector import Detector
from zoo.serving.detect import detect_route
from zoo.serving.errors import Refusal
from zoo.serving.gate import Gate
from zoo.serving.meter import Meter
from zoo.serving.model import ServedModel
from zoo.serving.perspective.routes import PERSPECTIVE_PATHS, perspective_routes
from zoo.serving.routes import Shortcut
from zoo.serving.settings import Settings


def create_app(detector: Detector, settings: Settings) -> FastAPI:
    """The app that `toxic-zoo serve` runs."""
    model = ServedModel(detector, settings.name, settings.quick)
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
    app.state.model = model
    limits, cors = settings.limits, settings.cors
    detect = detect_route(model, limits)
    app.router.routes.append(detect)
    # A request passes these from the last to the first.
    app.add_middleware(Shortcut, route=detect)
    app.add_middleware(Gate, limits=limits, api_key=settings.api_key, origins=cors)
    if cors:
        app.add_middleware(
            CORSMiddleware, allow_origins=cors, allow_methods=["GET", "POST"], allow_headers=["*"]
        )
    paths = {"/", "/health", "/metrics", "/openapi.json", detect.path, *PERSPECTIVE_PATHS}
    app.add_middleware(Meter, metrics=model.metrics, routes=paths, access_log=settings.access_log)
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
            "attributes": detector.attributes,
            "kinds": detector.kinds,
        }

    @app.get("/metrics", response_class=Response)
    async def prometheus_metrics() -> Response:
        return model.metrics.response()

    @app.get("/", include_in_schema=False)
    async def try_it() -> Response:
        return HTMLResponse(page)

    app.include_router(perspective_routes(model, settings))
    return app


async def _refuse(request: Request, error: Any) -> Response:
    refusal = error if isinstance(error, Refusal) else Refusal(error.status_code, error.detail)
    return refusal.response(request.scope["path"])
