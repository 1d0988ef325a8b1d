import Postgres
import Testing

@Suite struct PostgresURLTests {
    @Test(arguments: [
        ("postgresql://app:secret@db:5432/stays", "postgresql://app:***@db:5432/stays"),
        ("POSTGRES://app:se@cr/et@db/stays", "postgres://app:***@db/stays"),
        ("postgresql://app:secret?password=secret@db/stays", "postgresql://app:***"),
        ("postgresql://db/stays?user=app&password=se&cret", "postgresql://db/stays?user=app&password=***"),
        ("postgresql://app:secret@db/stays?sslpassword=secret", "postgresql://app:***@db/stays?sslpassword=***"),
        ("postgresql://app@db:5432/stays", "postgresql://app@db:5432/stays"),
        ("stays:1@home.json", "stays:1@home.json"),
    ])
    func passwordsAreMasked(location: String, shown: String) {
        #expect(PostgresURL.masking(location) == shown)
    }
}
