# The app behind Caddy. Put SCOREKEEPER_HOST=scores.example.org in .env beside this file; see docs/hosting.md.
name: scorekeeper

services:
  app:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      SCOREKEEPER_PUBLIC_URL: https://${SCOREKEEPER_HOST:?set it to the host name, in deploy/.env}
      SCOREKEEPER_TRUSTED_PROXY: &proxy 172.30.100.2
    networks: [inside] # Add `outside` to reach a PostgreSQL server elsewhere.
    volumes: ["data:/data"]
    read_only: true
    # Uploads and workbooks pass through /tmp, which is in memory. It takes only what its files need.
    tmpfs: ["/tmp:size=512m"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [app]
    environment:
      SCOREKEEPER_HOST: ${SCOREKEEPER_HOST}
      SCOREKEEPER_UPSTREAM: app:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    networks:
      outside:
      inside:
        ipv4_address: *proxy
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

networks:
  outside:
  inside:
    internal: true
    ipam:
      config:
        # The app trusts one address. It lies outside ip_range, so no other container is ever given it.
        - subnet: 172.30.100.0/28
          ip_range: 172.30.100.8/29

volumes:
  data:
  certificates:
