# From the top of the checkout: docker build -f deploy/Dockerfile -t scorekeeper .
# Any Debian-like base will do whose python3 is 3.11 or later and has venv.
ARG BASE=python:3.11-slim

FROM ${BASE} AS build
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --quiet --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/scorekeeper UV_PYTHON_DOWNLOADS=never UV_NO_CACHE=1
WORKDIR /src
# The dependencies come first, so that a change to the app does not fetch them again.
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --frozen --no-dev --extra postgresql --no-install-project
COPY . .
RUN /opt/uv/bin/uv sync --frozen --no-dev --extra postgresql --no-editable

FROM ${BASE}
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home --shell /usr/sbin/nologin scorekeeper \
    && install -d -o scorekeeper -g scorekeeper -m 700 /data
COPY --from=build /opt/scorekeeper /opt/scorekeeper
ENV PATH=/opt/scorekeeper/bin:$PATH SCOREKEEPER_DATA_DIR=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Not urllib, which would obey an http_proxy variable.
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python3", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["scorekeeper", "serve"]
