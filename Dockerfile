# See docs/server.md. PYTHON_IMAGE must be based on Debian 12 or later.
ARG PYTHON_IMAGE=python:3.11-slim

FROM ${PYTHON_IMAGE} AS build
ARG EXTRAS=cluster,local,mirror,search,watch
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
RUN python -m venv /opt/stellwerk \
    && /opt/stellwerk/bin/pip install --no-cache-dir --constraint constraints.txt ".[${EXTRAS}]"

FROM ${PYTHON_IMAGE}
ARG PACKAGES=""
RUN apt-get update \
    && apt-get install --yes --no-install-recommends bubblewrap git libgomp1 openssh-client tini ${PACKAGES} \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 1000 --user-group --no-create-home --home-dir /var/lib/stellwerk stellwerk \
    && install -d -o stellwerk -g stellwerk -m 700 /var/lib/stellwerk /var/cache/stellwerk
COPY --from=build /opt/stellwerk /opt/stellwerk
ENV PATH=/opt/stellwerk/bin:$PATH \
    STELLWERK_HOME=/var/lib/stellwerk/home \
    STELLWERK_CONTAINER=1 \
    XDG_CACHE_HOME=/var/cache/stellwerk \
    PYTHONUNBUFFERED=1
USER 1000:1000
WORKDIR /var/lib/stellwerk
VOLUME ["/var/lib/stellwerk", "/var/cache/stellwerk"]
EXPOSE 8470
# The first start may download the embedded model.
HEALTHCHECK --start-period=1h --interval=30s --timeout=10s \
    CMD ["python", "-I", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8470); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
# tini reaps what a run's programs leave behind, and passes SIGTERM to Stellwerk alone.
ENTRYPOINT ["tini", "-s", "--", "stellwerk"]
CMD ["up", "--host", "0.0.0.0", "--no-browser"]
