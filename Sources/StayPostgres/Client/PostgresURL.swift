import Glibc
import StayEngine

/// Where a database is: a URL, or libpq's `host=… dbname=…`. However it is printed, its passwords are masked.
package struct PostgresURL: Sendable, Equatable, CustomStringConvertible, CustomReflectable {
    enum Form {
        case url
        case keywords
        /// A URL of something else. It is no file either, and may hold a password.
        case foreign
    }

    /// Schemes that frameworks give to PostgreSQL, which may have `jdbc:` before them or `+driver` after.
    private static let schemes: Set = ["postgresql", "postgres", "postgis", "pgsql", "psql", "pg"]
    private static let leadingKeywords: Set = ["host", "hostaddr", "port", "user", "sslmode"]

    /// For libpq alone.
    let unmasked: String
    let form: Form

    /// Nil if `location` can be taken for the path of a file.
    package init?(_ location: String) {
        if let (scheme, rest) = Address.split(location) {
            let name = scheme.lowercased().trimmingPrefix("jdbc:").prefix { $0 != "+" }
            if Self.schemes.contains(String(name)) {
                form = .url
                unmasked = (name == "postgres" ? "postgres://" : "postgresql://") + rest
                return
            }
        }
        let isURL = Address.split(location) != nil || Self.hasCredentials(location)
        guard isURL || Self.hasKeywords(location), access(location, F_OK) != 0 else { return nil }
        form = isURL && !Self.startsWithKeyword(location) ? .foreign : .keywords
        unmasked = location
    }

    package var description: String {
        form == .keywords ? Address.maskingAssignment(in: unmasked) : Address.masking(unmasked)
    }

    package var customMirror: Mirror { Mirror(self, children: []) }

    /// Whether libpq would take part of a password for a host, port or database, and quote it in its errors.
    var hasUnescapedPassword: Bool {
        guard form == .url, var rest = Address.split(unmasked)?.rest else { return false }
        if let end = rest.firstIndex(where: { $0 == "@" || $0 == "/" }), rest[end] == "@" {
            rest = rest[end...].dropFirst()
        }
        return rest.prefix { $0 != "?" }.contains("@")
    }

    /// For libpq alone: the same with `options` emptied, which overrides `PGOPTIONS` too.
    var unmaskedWithoutOptions: String {
        guard form == .url else { return unmasked + " options=''" }
        let hasParameters = unmasked.drop { $0 != "?" }.contains("=")
        return unmasked + (hasParameters ? "&" : "?") + "options="
    }

    /// Whether it looks like `user:password@host/database`, with its scheme left out or mistyped.
    private static func hasCredentials(_ text: String) -> Bool {
        guard let end = text.lastIndex(of: "@"), let colon = text[..<end].firstIndex(of: ":") else { return false }
        return !text[..<colon].contains("/") && text[end...].contains("/")
    }

    private static func hasKeywords(_ text: String) -> Bool {
        Address.passwordAssignment(in: text[...]) != nil || startsWithKeyword(text)
    }

    /// One pair alone may well be a folder, as in `host=7/listings.json`.
    private static func startsWithKeyword(_ text: String) -> Bool {
        let parts = text.split(separator: "=", omittingEmptySubsequences: false)
        guard parts.count > 1 else { return false }
        let keyword = parts[0].filter { !$0.isWhitespace }
        if keyword == "dbname" || keyword == "service" { return parts.count > 2 || !parts[1].contains("/") }
        return leadingKeywords.contains(String(keyword)) && parts.count > 2 && text.contains(where: \.isWhitespace)
    }
}
