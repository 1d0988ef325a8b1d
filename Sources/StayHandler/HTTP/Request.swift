import StaySystem

/// An HTTP request. It has no body, since no route takes one.
public struct Request: Sendable {
    public var method: String
    public var headers: Headers
    /// A filter that limits what this request can see. The web server or a middleware sets it, and never a client.
    public var scope: String?
    /// The path and the query string as they were sent, which need not be valid UTF-8.
    package var rawTarget: [UInt8]
    /// The time since it arrived, which counts against the deadline.
    package var waited = Duration.zero
    /// Asked now and then during a long search. Once it says yes, the response is of no use.
    package var isCalledOff: (@Sendable () -> Bool)?

    /// - Parameter target: The path and the query string, percent-encoded: `/api/listings?q=sea%20view`.
    public init(method: String = "GET", target: String, headers: Headers = [:]) {
        self.init(method: method, rawTarget: Array(target.utf8), headers: headers)
    }

    package init(method: String = "GET", rawTarget: [UInt8], headers: Headers = [:]) {
        self.method = method
        self.rawTarget = rawTarget
        self.headers = headers
    }

    /// The path and the query string, still percent-encoded.
    public var target: String {
        get { String(decoding: rawTarget, as: UTF8.self) }
        set { rawTarget = Array(newValue.utf8) }
    }

    /// The target without its query string. The handler also takes other spellings of a route, such as one with a
    /// trailing slash, so guard every path but those that you name, and not only those that you name.
    public var path: String { String(decoding: rawPath, as: UTF8.self) }

    /// The first value of a query parameter, decoded.
    public func parameter(_ name: String) -> String? {
        var value: String?
        queryString.forEachPiece(between: "&") { pair in
            if value == nil, case let item = QueryItem(pair), item.name == name { value = item.value }
        }
        return value
    }

    package var rawPath: ArraySlice<UInt8> { rawTarget.prefix { $0 != UInt8(ascii: "?") } }

    package var queryString: ArraySlice<UInt8> { rawTarget.dropFirst(rawPath.count + 1) }
}
