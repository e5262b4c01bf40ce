x-image: &image
  build: .
  init: true
  cap_drop:
    - ALL

# Whoever reaches Dask can run any code on it, so its network is closed and no port is published.
x-cluster: &cluster
  <<: *image
  profiles: [cluster]
  healthcheck:
    disable: true

services:
  valuescope:
    <<: *image
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      # True only while the port above is published on 127.0.0.1: it turns the keys off.
      VALUESCOPE_PUBLISHED_ON_LOOPBACK: "true"
    # A name under .invalid resolves nowhere else, so it is found only if the cluster is up.
    command:
      - sh
      - -c
      - |
        if getent hosts scheduler.invalid >/dev/null; then
          export VALUESCOPE_DASK_SCHEDULER=tcp://scheduler.invalid:8786
        fi
        exec valuescope serve
    depends_on:
      scheduler:
        condition: service_started
        required: false
    networks: [default, cluster]
    volumes:
      - data:/data

  scheduler:
    <<: *cluster
    command: dask scheduler --no-dashboard
    networks:
      cluster:
        aliases: [scheduler.invalid]

  worker:
    <<: *cluster
    command: dask worker tcp://scheduler.invalid:8786 --nthreads 1 --no-dashboard
    scale: 2
    networks: [cluster]

networks:
  cluster:
    internal: true

volumes:
  data:
