services:
  valuescope:
    build: .
    init: true
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      # True only while the port above is published on 127.0.0.1: the server has no passwords.
      VALUESCOPE_PUBLISHED_ON_LOOPBACK: "true"
    volumes:
      - data:/data
    cap_drop:
      - ALL

volumes:
  data:
