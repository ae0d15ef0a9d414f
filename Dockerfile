FROM python:3.12-slim

# Pillow needs FriBiDi to join letters and emoji, and Noto to draw names in any script. All else comes in wheels.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libfribidi0 fonts-noto-core fonts-noto-cjk \
    && rm -r /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir "/src[metrics,postgresql]" \
    && rm -r /src \
    && useradd --system --uid 10001 --create-home --home-dir /var/lib/jester jester

USER jester
WORKDIR /var/lib/jester
VOLUME /var/lib/jester
ENV PYTHONUNBUFFERED=1
ENTRYPOINT ["jester"]
CMD ["run"]
