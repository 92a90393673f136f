# See docs/server.md.
name: stellwerk

x-stellwerk: &stellwerk
  build: .
  restart: unless-stopped
  stop_grace_period: 35m # lets a run of max_run_time finish
  env_file:
    - path: stellwerk.env # for the variables that the settings name
      required: false
  volumes:
    - state:/var/lib/stellwerk # on a local disk: SQLite and the processes rely on its file locks
    - cache:/var/cache/stellwerk
  read_only: true
  tmpfs:
    - /tmp:exec # Docker's default is noexec, and commands build and run things there
  cap_drop:
    - ALL
  logging:
    driver: local # which rotates

services:
  stellwerk:
    <<: *stellwerk
    ports:
      - 127.0.0.1:8470:8470
    security_opt:
      - no-new-privileges:true

  code-worker:
    <<: *stellwerk
    profiles:
      - code-worker
    command: ["code-worker"]
    depends_on:
      stellwerk:
        condition: service_healthy
    healthcheck:
      disable: true # it has no port
    security_opt:
      - no-new-privileges:true
      # For bubblewrap, which needs no capability:
      - seccomp=unconfined # to create namespaces
      - apparmor=unconfined # to mount in them
      - systempaths=unconfined # to mount a /proc of its own

volumes:
  state:
  cache:
