# MISCHIEF_FOLDER=FOLDER docker compose -f deploy/compose.yaml up --build --detach
name: mischief
services:
  server:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: mischief
    container_name: mischief
    restart: unless-stopped
    ports:
      - "7313:7313"
    volumes:
      - state:/var/lib/mischief
      - backups:/var/lib/mischief-backups
      - ${MISCHIEF_FOLDER:?set it to the full path of a folder with server.json and your campaigns}:/etc/mischief:ro

volumes:
  state:
    name: mischief
  backups:
    name: mischief-backups
