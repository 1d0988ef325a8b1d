import FastCGI
import StayHandler
import StaySupport

extension Reply {
    /// A response in CGI's form.
    init(_ response: Response, isForHead: Bool, microseconds: Int) {
        var head = ByteBuffer(capacity: 1024)
        head.append(ascii: "Status: ")
        head.append(digits: 3, of: UInt64(response.status))
        head.append(ascii: Self.reason(for: response.status))
        for (name, value) in response.headers.fields {
            head.append(ascii: "\r\n")
            head.append(name)
            head.append(ascii: ": ")
            head.append(value)
        }
        if !response.body.isEmpty {
            head.append(ascii: "\r\nContent-Length: ")
            response.body.count.append(to: &head)
        }
        // nginx stores such an answer as already expired, and so serves it only while the handler is down.
        let caching = response.headers["Cache-Control"]
        if response.status == 200, caching == "no-cache" { head.append(ascii: "\r\nX-Accel-Expires: @1") }
        // nginx.conf ignores Cache-Control, but this keeps an answer out of its cache whatever the key.
        if caching?.hasPrefix("private") == true { head.append(ascii: "\r\nX-Accel-Expires: 0") }
        head.append(ascii: "\r\nServer-Timing: app;dur=")
        (microseconds / 1000).append(to: &head)
        head.append(ascii: ".")
        head.append(digits: 3, of: UInt64(microseconds % 1000))
        head.append(ascii: "\r\n\r\n")
        self.init(head: head.bytes, body: isForHead ? [] : response.body)
    }

    private static func reason(for status: Int) -> StaticString {
        switch status {
        case 200: " OK"
        case 204: " No Content"
        case 304: " Not Modified"
        case 400: " Bad Request"
        case 404: " Not Found"
        case 405: " Method Not Allowed"
        case 503: " Service Unavailable"
        default: " Other"
        }
    }
}

extension ByteBuffer {
    fileprivate mutating func append(_ text: String) {
        text.withBytes { append(contentsOf: $0) }
    }
}
