# A school's site on one machine. Its settings go in .env; see docs/running.md.
name: motet

x-service: &service
  restart: unless-stopped
  security_opt: [no-new-privileges:true]
  logging: { driver: local } # which rotates its files

x-motet: &motet
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  env_file: .env
  environment:
    DATABASE_URL: postgres://motet:${POSTGRES_PASSWORD:?set it in .env}@postgres/motet
    REDIS_URL: redis://redis:6379/0
    MOTET_SECRET_KEY: ${MOTET_SECRET_KEY:?set it in .env}
    MOTET_URL: &url ${MOTET_URL:-http://localhost:8000}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-worker: &worker
  <<: *motet
  networks: [inside]
  healthcheck: { disable: true } # workers have no port; the owner's page shows them
  stop_grace_period: 30s

services:
  web:
    <<: *motet
    networks: [inside, outside]
    ports: ["${MOTET_LISTEN:-127.0.0.1}:8000:8000"]
    volumes: [data:/data] # for the backup that is made before an upgrade

  live:
    <<: *worker
    command: [motet, worker, --queue, live]
    scale: ${LIVE_WORKERS:-1}

  heavy:
    <<: *worker
    command: [motet, worker, --queue, heavy]
    scale: ${HEAVY_WORKERS:-1}

  heavy-gpu:
    <<: *worker
    profiles: [gpu]
    build:
      context: .
      args: { TORCH_INDEX: "https://pypi.org/simple" }
    command: [motet, worker, --queue, heavy]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: motet
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    networks: [inside]
    volumes: [postgres:/var/lib/postgresql/data]
    shm_size: 256mb
    healthcheck:
      # By TCP, since the server that first sets the database up answers on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, motet]
      interval: 5s
      start_period: 2m

  redis:
    <<: *service
    image: redis:7
    # It keeps nothing that the database cannot give again.
    command: [redis-server, --save, ""]
    networks: [inside]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  caddy:
    <<: *service
    profiles: [https]
    image: caddy:2
    environment:
      MOTET_URL: *url
    networks: [outside]
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    depends_on: [web]

networks:
  inside: { internal: true } # no way in or out
  outside:

volumes:
  certificates:
  data:
  postgres:
