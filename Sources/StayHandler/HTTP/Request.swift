/// An HTTP request, as much of it as the handler reads.
package struct Request: Sendable {
    package var method: String
    /// The path and the query string as they were sent: still percent-encoded, and not always valid UTF-8.
    package var target: [UInt8]
    package var headers: Headers
    /// A filter that limits what this request can see. Only the web server may set it: it comes from no header.
    package var scope: String?
    /// The time since it arrived, which counts against the deadline.
    package var waited = Duration.zero
    /// Asked now and then during a long search. Once it says yes, the response is of no use.
    package var isCalledOff: (@Sendable () -> Bool)?

    package init(method: String = "GET", target: [UInt8], headers: Headers = [:]) {
        self.method = method
        self.target = target
        self.headers = headers
    }

    package init(method: String = "GET", target: String, headers: Headers = [:]) {
        self.init(method: method, target: Array(target.utf8), headers: headers)
    }

    package var path: ArraySlice<UInt8> { target.prefix { $0 != UInt8(ascii: "?") } }
    package var queryString: ArraySlice<UInt8> { target.dropFirst(path.count + 1) }
}
