import FastCGI
import StayHandler
import StaySupport

/// Stands between CGI's variables and a function from request to response. FastCGI and plain CGI share it.
struct Gateway: Sendable {
    /// A request, and what the web server knows about it besides.
    struct Call: Sendable {
        let request: Request
        let target: RequestTarget
        /// Whether it came from this machine, and not by way of a proxy. Worked out only for `/readyz`.
        let isLocal: Bool
        let arrival = ContinuousClock.now
    }

    private let pathPrefix: [UInt8]
    private let requestLog: Log?
    private let metrics: RequestMetrics?

    init(settings: ServiceSettings, log: Log, metrics: RequestMetrics?) {
        pathPrefix = Array(settings.pathPrefix.utf8)
        requestLog = settings.logsRequests ? log : nil
        self.metrics = metrics
    }

    func reply(to parameters: borrowing Parameters, using respond: (Call) -> Response) -> Reply {
        let call = read(parameters)
        return reply(to: call, with: respond(call))
    }

    /// Also counts the request, and logs it.
    func reply(to call: Call, with response: Response) -> Reply {
        let microseconds = (ContinuousClock.now - call.arrival).wholeMicroseconds

        metrics?.record(call.target.route, status: response.status, microseconds: microseconds)
        requestLog?.info(
            "request",
            [
                "method": call.request.method, "path": String(decoding: call.target.path.prefix(256), as: UTF8.self),
                "status": response.status, "bytes": response.body.count,
                "seconds": FixedPoint(microseconds, fractionDigits: 6),
            ])
        return Reply(response, isForHead: call.request.method == "HEAD", microseconds: microseconds)
    }

    func read(_ parameters: borrowing Parameters) -> Call {
        let target = RequestTarget(prefix: pathPrefix) { variable in
            switch variable {
            case .requestURI: parameters["REQUEST_URI"]
            case .scriptName: parameters["SCRIPT_NAME"]
            case .pathInfo: parameters["PATH_INFO"]
            case .queryString: parameters["QUERY_STRING"]
            }
        }
        var request = Request(method: parameters.text("REQUEST_METHOD") ?? "GET", target: target.bytes)
        request.scope = parameters.text("STAYEDGE_SCOPE")
        request.headers.add("If-None-Match", parameters.text("HTTP_IF_NONE_MATCH"))
        request.headers.add("Origin", parameters.text("HTTP_ORIGIN"))
        if request.method == "OPTIONS" {
            request.headers.add(
                "Access-Control-Request-Headers", parameters.text("HTTP_ACCESS_CONTROL_REQUEST_HEADERS"))
        }
        return Call(request: request, target: target, isLocal: target.route == .readiness && parameters.isLocal)
    }
}

extension Parameters {
    fileprivate func text(_ name: StaticString) -> String? { self[name].map { String(decoding: $0, as: UTF8.self) } }

    fileprivate var isLocal: Bool {
        self["HTTP_X_FORWARDED_FOR"] == nil && ["127.0.0.1", "::1", nil].contains(text("REMOTE_ADDR"))
    }
}
