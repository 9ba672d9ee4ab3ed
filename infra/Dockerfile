# One image for all six services; the command chooses which. Nothing in it names a CPU architecture.
FROM node:22-bookworm-slim AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends g++ libopencv-dnn-dev libopencv-imgproc-dev \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY tsconfig.json ./
COPY scripts/build scripts/
COPY contracts contracts
COPY lib lib
COPY games games
COPY services services
ENV TABLEHAND_CACHE_DIR=/app/cache
RUN scripts/build \
    && node --input-type=module -e "await (await import('./dist/lib/imaging/opencv.js')).loadOpenCv()" \
    && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:22-bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ffmpeg libopencv-dnn406 sgt-puzzles xvfb \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -m 1777 /tmp/.X11-unix \
    && ln -s /app/dist/services/cli/main.js /usr/local/bin/tablehand
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/cache cache
COPY --from=build /app/dist dist
RUN install -d -o node /var/log/tablehand && install -d -o node -m 700 /var/lib/tablehand/rigs /run/tablehand/tls
COPY package.json ./
COPY infra/markers.svg infra/
COPY infra/rigs infra/rigs
COPY models models
COPY examples examples
COPY clients clients
COPY infra/healthcheck /usr/local/bin/healthcheck
ENV NODE_ENV=production TABLEHAND_CACHE_DIR=/app/cache
# Without these, a service keeps the memory that its largest picture once took.
ENV MALLOC_ARENA_MAX=2 MALLOC_MMAP_THRESHOLD_=262144 NODE_OPTIONS=--max-semi-space-size=2
USER node
ENTRYPOINT ["tablehand"]
CMD ["--help"]
