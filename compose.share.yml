# Opens the server to a class: docker compose -f docker-compose.yml -f compose.share.yml up
services:
  valuescope:
    ports: !override
      - "8000:8000"
    environment:
      VALUESCOPE_PUBLISHED_ON_LOOPBACK: "false"
      VALUESCOPE_SHARE: "true"
