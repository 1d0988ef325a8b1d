/// The address of a database server, whose password must never be shown.
package enum Address {
    /// A URL with anything that may be a password masked.
    package static func masking(_ unmasked: String) -> String {
        let (scheme, rest) = split(unmasked) ?? ("", unmasked[...])
        guard passwordAssignment(in: scheme) == nil else {
            return maskingAssignment(in: unmasked)
        }
        let start = scheme.isEmpty ? "" : "\(scheme)://"
        // A password may hold any character unescaped, so mask generously: parameters to the end of the URL...
        var visible = String(rest)
        if let secret = passwordAssignment(in: rest) {
            // (An "@" in what is cut off may be the one that ends a password before the host.)
            let colon = rest[..<secret].firstIndex(of: ":")
            if let colon, rest[secret...].contains("@"), !rest[..<secret].contains("@") {
                return "\(start)\(rest[...colon])***"
            }
            visible = rest[...secret] + "***"
        }
        // ...and from the first colon to the last "@".
        if let end = visible.lastIndex(of: "@"), let colon = visible[..<end].firstIndex(of: ":") {
            visible.replaceSubrange(colon..<end, with: ":***")
        }
        return start + visible
    }

    /// `text` up to the first password that it assigns. A password may hold any character, so nothing after it is shown.
    package static func maskingAssignment(in text: String) -> String {
        passwordAssignment(in: text[...]).map { text[...$0] + "***" } ?? text
    }

    package static func split(_ text: String) -> (scheme: Substring, rest: Substring)? {
        guard let colon = text.indices.first(where: { text[$0...].hasPrefix("://") }) else { return nil }
        return (text[..<colon], text[colon...].dropFirst(3))
    }

    /// The "=" after the first name that stands for a password.
    package static func passwordAssignment(in text: Substring) -> String.Index? {
        text.indices.first { index in
            guard text[index] == "=" else { return false }
            let name = String(text[..<index].reversed().drop(while: \.isWhitespace).prefix(8).reversed()).lowercased()
            return ["password", "passwd", "pwd"].contains(where: name.hasSuffix)
        }
    }
}
