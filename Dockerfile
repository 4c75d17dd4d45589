FROM python:3.13-slim AS build
WORKDIR /src
COPY pyproject.toml setup.py constraints.txt README.md LICENSE OGL.txt ./
COPY bot ./bot
COPY tables ./tables
COPY migrations ./migrations
RUN python -m venv /opt/fumbler \
    && /opt/fumbler/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-log-init --home-dir /data --create-home fumbler
COPY --from=build /opt/fumbler /opt/fumbler
ENV PATH=/opt/fumbler/bin:$PATH \
    FUMBLER_DB=/data/fumbler.db \
    PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["fumbler", "health"]
ENTRYPOINT ["fumbler"]
CMD ["serve"]
