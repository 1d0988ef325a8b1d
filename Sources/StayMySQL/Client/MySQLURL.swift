import Glibc
import StayEngine

/// Where a MySQL or MariaDB database is, as frameworks spell it. However it is printed, its password is masked.
package struct MySQLURL: Sendable, CustomStringConvertible, CustomReflectable {
    enum Encryption: Comparable {
        case off, preferred, required, verified
    }

    enum Key: String, CaseIterable {
        case host, port, socket, user, password, database, authority, certificate, key, optionFile, optionGroup, timeout

        /// By their letters alone.
        fileprivate var names: [String] {
            switch self {
            case .host: ["host"]
            case .port: ["port"]
            case .socket: ["socket", "unixsocket", "socketpath", "localsocket"]
            case .user: ["user", "username"]
            case .password: ["password", "passwd", "pwd"]
            case .database: ["dbname", "database"]
            case .authority: ["sslca", "serversslcert", "sslrootcert"]
            case .certificate: ["sslcert"]
            case .key: ["sslkey"]
            case .optionFile: ["defaultsfile", "defaultfile", "readdefaultfile", "optionfile", "optionfiles"]
            case .optionGroup: ["defaultgroup", "readdefaultgroup"]
            case .timeout: ["connecttimeout"]
            }
        }
    }

    struct Parts {
        var values: [Key: String] = [:]
        var encryption = Encryption.preferred
    }

    private static let schemes: Set = [
        "mysql", "mysql2", "mysqli", "mysqlgis", "pdo-mysql", "pdo_mysql", "trilogy", "mariadb",
    ]
    private static let modes: [String: Encryption] = [
        "disabled": .off, "disable": .off, "preferred": .preferred, "prefer": .preferred, "required": .required,
        "require": .required, "trust": .required, "skipverify": .required, "acceptinvalidcerts": .required,
        "verifyca": .verified, "verifyidentity": .verified, "verifyfull": .verified, "strict": .verified,
    ]
    private static let malformed = MySQLError(
        "the URL is malformed; write mysql://USER:PASSWORD@HOST:PORT/DATABASE, and in a password ? as %3F and % as %25")

    private let unmasked: String

    /// Nil unless it is a URL, PDO's `mysql:host=…;dbname=…`, or Go's `user@tcp(host)/database`.
    package init?(_ location: String) {
        let scheme = location.lowercased().trimmingPrefix("jdbc:").trimmingPrefix("r2dbc:").prefix { $0 != ":" }
        let isURL = location.contains(":") && Self.schemes.contains(String(scheme.prefix { $0 != "+" }))
        guard isURL || location.contains("@tcp(") || location.contains("@unix("), access(location, F_OK) != 0 else {
            return nil
        }
        unmasked = location
    }

    package var description: String {
        guard (try? parts()) != nil else { return "mysql://***" }
        return isPDO ? Address.maskingAssignment(in: unmasked) : Address.masking(unmasked)
    }

    package var customMirror: Mirror { Mirror(self, children: []) }

    private var isPDO: Bool { unmasked.wholeMatch(of: /\w+:\w+=.*/) != nil && !unmasked.contains(/@(tcp|unix)\(/) }

    /// Its complaints quote nothing, since any part of a mistyped URL may be the password.
    func parts() throws(MySQLError) -> Parts {
        var parts = Parts()
        var pairs = unmasked.drop { $0 != ":" }.dropFirst().split(separator: ";")
        if !isPDO {
            let rest = Address.split(unmasked)?.rest ?? unmasked[...]
            let place = rest.prefix { $0 != "?" }
            pairs = rest.dropFirst(place.count + 1).split(separator: "&")
            parts.values = try Self.values(inPlace: place)
        }
        var stated: [Encryption] = []
        for pair in pairs {
            guard let equals = pair.firstIndex(of: "=") else { throw Self.malformed }
            let (name, written) = (Self.letters(of: pair[..<equals]), pair[equals...].dropFirst())
            let value = isPDO ? String(written) : Self.decoded(written)
            if let key = Key.allCases.first(where: { $0.names.contains(name) }) {
                parts.values[key] = value
            } else if name.contains("ssl") || name.contains("tls") || name.contains("verify") {
                stated += try Self.encryption(named: name, value: Self.letters(of: value[...]))
            }
        }
        parts.values = parts.values.filter { !$0.value.isEmpty }
        if parts.values[.host]?.hasPrefix("/") == true {
            parts.values[.socket] = parts.values.removeValue(forKey: .host)
        }
        // Prisma names the authority so.
        if parts.values[.key] == nil, let lone = parts.values.removeValue(forKey: .certificate) {
            parts.values[.authority] = parts.values[.authority] ?? lone
        }
        parts.encryption = (stated + (parts.values[.authority] == nil ? [] : [.verified])).max() ?? .preferred
        guard parts.values[.database] != nil, parts.values[.port].map({ UInt16($0) != nil }) != false else {
            throw Self.malformed
        }
        return parts
    }

    private static func values(inPlace place: Substring) throws(MySQLError) -> [Key: String] {
        let pattern =
            /(?:([^:]*)(?::(.*))?@)?(?:unix\(([^@]*)\)|(?:tcp\()?(\[[^\]]*\]|[^@:\/()]*)(?::(\d*))?\)?)(?:\/([^@\/]*))?/
        guard let (_, user, password, socket, host, port, database) = place.wholeMatch(of: pattern)?.output else {
            throw malformed
        }
        let written: [Key: Substring?] = [
            .user: user, .password: password, .host: socket ?? host?.filter { $0 != "[" && $0 != "]" }, .port: port,
            .database: database,
        ]
        return written.compactMapValues { $0.map(decoded) }
    }

    /// One that is not understood is refused, since to pass it over could send data in the clear.
    private static func encryption(named name: String, value: String) throws(MySQLError) -> [Encryption] {
        if let mode = modes[value] { return [mode] }
        if ["true", "1", "yes", "false", "0", "no"].contains(value) {
            let isOn = ["true", "1", "yes"].contains(value)
            if name.contains("verify") || name == "sslcheckhostname" { return isOn ? [.verified] : [] }
            if name == "ssl" || name == "tls" { return [isOn ? .verified : .off] }
            if name == "usessl" { return [isOn ? .required : .off] }
            if name == "requiressl" { return isOn ? [.required] : [] }
            if name == "ssldisabled" { return isOn ? [.off] : [] }
        }
        throw MySQLError(
            "the URL has a TLS parameter that is not known; use ssl-mode (disabled, preferred, required or "
                + "verify_identity), ssl-ca, ssl-cert and ssl-key")
    }

    private static func letters(of text: Substring) -> String {
        text.lowercased().filter { $0.isLetter || $0.isNumber }
    }

    private static func decoded(_ text: Substring) -> String {
        var (rest, bytes) = (text.utf8[...], [UInt8]())
        while let byte = rest.popFirst() {
            let digits = String(decoding: rest.prefix(2), as: UTF8.self)
            guard byte == UInt8(ascii: "%"), digits.count == 2, let escaped = UInt8(digits, radix: 16) else {
                bytes.append(byte)
                continue
            }
            bytes.append(escaped)
            rest = rest.dropFirst(2)
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}
