FROM python:3.12-slim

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
