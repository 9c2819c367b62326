"""The load test's yardstick, in a module that imports nothing else."""

from fastapi import FastAPI

app = FastAPI()


@app.post("/v1/detect")
async def nothing() -> dict[str, str]:
    return {}
