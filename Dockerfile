# The server without torch. Flags after the image's name go to toxic-zoo serve.
#   docker build --tag toxic-zoo .
#   docker run --publish 127.0.0.1:8000:8000 toxic-zoo --drop_unsupported

FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/toxic-zoo && /opt/toxic-zoo/bin/pip install --no-cache-dir /source/slim

FROM python:3.11-slim
COPY --from=build /opt/toxic-zoo /opt/toxic-zoo
ENV PATH=/opt/toxic-zoo/bin:$PATH
RUN useradd --create-home --uid 10001 zoo
# By number, so that Kubernetes can tell that it is not root.
USER 10001
WORKDIR /home/zoo

EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "from http.client import HTTPConnection; server = HTTPConnection('127.0.0.1', 8000); server.request('HEAD', '/health'); raise SystemExit(server.getresponse().status != 200)"]
ENTRYPOINT ["toxic-zoo", "serve", "--host", "0.0.0.0", "--port", "8000"]
