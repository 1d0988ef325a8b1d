/// A `postgresql://` URL. However it is printed, its passwords are masked.
package struct PostgresURL: Sendable, Equatable, CustomStringConvertible, CustomReflectable {
    /// The URL as given, for libpq alone.
    let unmasked: String

    /// Nil unless `location` starts with `postgresql://` or `postgres://`, in any case.
    package init?(_ location: String) {
        let start = location.prefix(16).lowercased()
        guard let scheme = ["postgresql://", "postgres://"].first(where: start.hasPrefix) else { return nil }
        unmasked = scheme + location.dropFirst(scheme.count)
    }

    /// `location` made fit for a message: a URL without its passwords, and anything else unchanged.
    package static func masking(_ location: String) -> String { PostgresURL(location)?.description ?? location }

    package var description: String {
        let (scheme, rest) = parts
        // A password may hold any character unescaped, so mask generously: parameters to the end of the URL...
        var visible = String(rest)
        let assignments = rest.indices.filter { rest[$0] == "=" }
        if let secret = assignments.first(where: { rest[..<$0].lowercased().hasSuffix("password") }) {
            // (An "@" in what is cut off may be the one that ends a password before the host.)
            let colon = rest[..<secret].firstIndex(of: ":")
            if let colon, rest[secret...].contains("@"), !rest[..<secret].contains("@") {
                return "\(scheme)\(rest[...colon])***"
            }
            visible = rest[...secret] + "***"
        }
        // ...and from the first colon to the last "@".
        if let end = visible.lastIndex(of: "@"), let colon = visible[..<end].firstIndex(of: ":") {
            visible.replaceSubrange(colon..<end, with: ":***")
        }
        return scheme + visible
    }

    package var customMirror: Mirror { Mirror(self, children: []) }

    /// Whether libpq would take part of a password for a host, port or database, and quote it in its errors.
    var hasUnescapedPassword: Bool {
        var rest = parts.rest
        if let end = rest.firstIndex(where: { $0 == "@" || $0 == "/" }), rest[end] == "@" {
            rest = rest[end...].dropFirst()
        }
        return rest.prefix { $0 != "?" }.contains("@")
    }

    private var parts: (scheme: String, rest: Substring) {
        let scheme = unmasked.prefix { $0 != ":" } + "://"
        return (String(scheme), unmasked.dropFirst(scheme.count))
    }
}
