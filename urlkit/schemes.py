"""What some schemes add to the generic syntax."""

DEFAULT_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443, "ftp": 21}

# These need a host, read an empty path as "/", and get special treatment from browsers.
WEB_SCHEMES = frozenset(DEFAULT_PORTS)

# These never have a host, so tel:5550100 is not a host named "tel" with a port.
HOSTLESS_SCHEMES = frozenset(
    "about blob data doi fax geo javascript magnet mailto sip sms tel urn xmpp".split()
)

# Databases, queues and the like: their URLs are typed by hand, with a password inside.
CONNECTION_SCHEMES = frozenset(
    """amqp amqps bolt cassandra clickhouse cockroachdb couchbase db2 kafka mariadb memcached
    mongodb mqtt mqtts mssql mysql nats neo4j oracle postgres postgresql pulsar pyamqp redis
    rediss redshift sentinel snowflake sqlserver stomp trino valkey valkeys
    imap imaps ldap ldaps pop3 rtsp smtp smtps socks5""".split()
)
