import StaySupport

/// A page in Prometheus's text format. Names get the prefix `stayedge_`.
struct MetricsPage {
    enum Kind {
        case counter, gauge, histogram
    }

    static let contentType = "text/plain; version=0.0.4; charset=utf-8"

    private(set) var text = ""

    mutating func declare(_ name: String, _ kind: Kind, _ help: String) {
        text += "# HELP stayedge_\(name) \(help)\n# TYPE stayedge_\(name) \(kind)\n"
    }

    /// Labels are written as they are, so none may come from a request or a catalog.
    mutating func sample(_ name: String, _ labels: KeyValuePairs<String, String>, _ value: some CustomStringConvertible)
    {
        let pairs = labels.map { "\($0.key)=\"\($0.value)\"" }.joined(separator: ",")
        text += "stayedge_\(name)\(pairs.isEmpty ? "" : "{\(pairs)}") \(value)\n"
    }

    /// A metric with one sample. By Prometheus's convention, a name that ends in `_total` is a counter.
    mutating func add(_ name: String, _ value: some CustomStringConvertible, _ help: String) {
        declare(name, name.hasSuffix("_total") ? .counter : .gauge, help)
        sample(name, [:], value)
    }
}

extension Duration {
    var wholeMicroseconds: Int { Int(components.seconds * 1_000_000 + components.attoseconds / 1_000_000_000_000) }

    /// To the microsecond.
    var seconds: FixedPoint { FixedPoint(wholeMicroseconds, fractionDigits: 6) }
}
