# One image for the site and its workers. compose.yaml runs it; see docs/running.md.

FROM node:22-bookworm-slim AS frontend
WORKDIR /src/frontend
COPY frontend/package.json frontend/package-lock.json ./
RUN npm ci --no-audit --no-fund
COPY frontend ./
RUN npm run build


# The full image has a compiler, for a library that has no wheel for this processor.
FROM python:3.11-bookworm AS build
# PyPI's own torch, from https://pypi.org/simple, brings CUDA and several GB more.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
ENV PATH=/opt/motet/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_CONSTRAINT=/src/requirements.lock
WORKDIR /src
# The libraries come first, so that a change to Motet does not fetch them again.
COPY pyproject.toml requirements.lock ./
RUN python -m venv /opt/motet \
    && pip install --no-deps --index-url "$TORCH_INDEX" torch \
    && python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" > libraries.txt \
    && pip install --requirement libraries.txt
COPY . ./
COPY --from=frontend /src/platform/motet/static/app platform/motet/static/app
# The hook would build the front end again.
RUN HATCH_BUILD_NO_HOOKS=true pip install --no-deps .


FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --home-dir /data --create-home motet
COPY --from=build /opt/motet /opt/motet
ENV PATH=/opt/motet/bin:$PATH MOTET_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# An upgrade backs up before the site answers, which is why the start may be long.
HEALTHCHECK --interval=10s --timeout=5s --start-period=10m \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["motet", "serve", "--host", "0.0.0.0"]
