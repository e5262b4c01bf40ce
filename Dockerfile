ARG NODE_IMAGE=node:22-bookworm-slim
ARG PYTHON_IMAGE=python:3.13-slim-bookworm

FROM ${NODE_IMAGE} AS page
WORKDIR /source/frontend
COPY frontend/package.json frontend/package-lock.json frontend/.npmrc ./
RUN npm ci --no-audit --no-fund
COPY frontend ./
RUN npm run build

FROM ${PYTHON_IMAGE} AS package
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY backend backend
COPY --from=page /source/backend/valuescope/static backend/valuescope/static
RUN python -m venv /opt/valuescope \
    && HATCH_BUILD_NO_HOOKS=true /opt/valuescope/bin/pip install --no-cache-dir --constraint constraints.txt ".[cluster]"

FROM ${PYTHON_IMAGE}
RUN useradd --uid 10001 valuescope \
    && install --directory --owner valuescope /data /var/cache/valuescope
COPY --from=package /opt/valuescope /opt/valuescope
ENV PATH=/opt/valuescope/bin:$PATH \
    NUMBA_CACHE_DIR=/var/cache/valuescope \
    VALUESCOPE_DATA_DIR=/data \
    VALUESCOPE_HOST=0.0.0.0 \
    VALUESCOPE_PORT=8000 \
    VALUESCOPE_NO_BROWSER=true
USER 10001
RUN valuescope compile
EXPOSE 8000
HEALTHCHECK --start-period=10s --timeout=5s \
    CMD python -c "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:$VALUESCOPE_PORT/api/health')"
CMD ["valuescope", "serve"]
