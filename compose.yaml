services:
  fumbler:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
    volumes:
      - data:/data
    restart: unless-stopped
    # Long enough for an import or odds that is under way to finish.
    stop_grace_period: 90s
    logging:
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
