"""The HTTP app: a thin layer over one detector."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from importlib import resources
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import HTMLResponse
from starlette.exceptions import HTTPException

import zoo
from zoo.inference.detector import Detector
from zoo.serving.detect import detect_route
from zoo.serving.errors import Refusal
from zoo.serving.gate import Gate, Limits
from zoo.serving.metrics import Meter, Metrics
from zoo.serving.model import ServedModel
from zoo.serving.perspective.routes import POST_PATHS, perspective_routes
from zoo.serving.routes import Shortcut


def create_app(
    detector: Detector,
    limits: Limits,
    api_key: str | None,
    languages: Sequence[str],
    quick: bool = False,
    *,
    name: str = "detector",
    cors: Sequence[str] = (),
    suggestions: Path | None = None,
) -> FastAPI:
    """The app that `toxic-zoo serve` runs.

    Args:
        api_key: What every POST must carry, if anything.
        languages: Those that the detector knows.
        quick: Whether the detector is quick enough to run in the event loop.
        name: The model's name in answers and metrics.
        cors: The origins whose pages may call the server.
        suggestions: The file that keeps the scores which Perspective's clients suggest.
    """
    metrics = Metrics()
    model = ServedModel(detector, name, quick, metrics)
    page = (resources.files(__package__) / "page.html").read_bytes()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with closing(model):  # after a forced stop too, as no signal ends the side process
            yield

    # FastAPI's own documentation pages load scripts from elsewhere.
    app = FastAPI(
        title="toxic-zoo", version=zoo.__version__, docs_url=None, redoc_url=None, lifespan=lifespan
    )
    detect = detect_route(model, limits)
    app.router.routes.append(detect)
    # A request passes these from the last to the first.
    app.add_middleware(Shortcut, route=detect)
    app.add_middleware(Gate, limits=limits, api_key=api_key, origins=cors)
    app.add_middleware(Meter, metrics=metrics, routes={detect.path, *POST_PATHS})
    if cors:
        app.add_middleware(
            CORSMiddleware, allow_origins=cors, allow_methods=["GET", "POST"], allow_headers=["*"]
        )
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
        return metrics.response()

    @app.get("/", include_in_schema=False)
    async def try_it() -> Response:
        return HTMLResponse(page)

    app.include_router(perspective_routes(model, limits, api_key, languages, suggestions))
    return app


async def _refuse(request: Request, error: Any) -> Response:
    refusal = error if isinstance(error, Refusal) else Refusal(error.status_code, error.detail)
    return refusal.response(request.scope["path"])
