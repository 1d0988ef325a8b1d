import FastCGI
import StayHandler
import StayLive
import StaySupport
import Synchronization

/// The resident server: a live catalog, answered over FastCGI until a signal ends it.
package final class Service: Sendable {
    private let catalog: LiveCatalog
    private let handler: Handler
    private let gateway: Gateway
    private let metrics = RequestMetrics()
    private let incidents: IncidentLog
    private let log: Log
    private let admission: Admission
    private let server = Mutex<Server?>(nil)

    /// Loads the catalog, then listens, and returns after SIGTERM or SIGINT. Call it before any thread is started.
    ///
    /// Listening last lets a load balancer pass over a replica that is still loading.
    package static func run(
        _ settings: ServiceSettings, threads: Int?, log: Log, listen: () throws -> Listener
    ) throws {
        limitAllocatorSlack()
        let signals = try SignalRelay()
        let threads = threads ?? ServerOptions().threads
        let service = try Service(settings, threads: threads, log: log)
        try service.serve(on: listen(), threads: threads, signals: signals)
    }

    private init(_ settings: ServiceSettings, threads: Int, log: Log) throws {
        let catalog = try LiveCatalog(location: settings.catalog, options: settings.catalogOptions, log: log)
        self.catalog = catalog
        self.log = log
        let incidents = IncidentLog(log: log)
        self.incidents = incidents
        var options = settings.handlerOptions
        options.reportUnusableScope = { incidents.recordUnusableScope($0) }
        handler = Handler(options: options) { catalog.snapshot }
        // A mistake in the server's own scope is better told now than by a 503 to every request.
        _ = try handler.listingCount(of: catalog.snapshot, for: Request(target: "/"))
        gateway = Gateway(settings: settings, log: log, metrics: metrics)
        admission = try Admission(threads: threads, deadline: options.deadline) { [handler] in handler.respond(to: $0) }
    }

    private func serve(on listener: Listener, threads: Int, signals: SignalRelay) throws {
        var options = ServerOptions()
        options.threads = threads
        options.report = { self.incidents.record($0) }
        options.eachRound = { self.admission.shed() }
        let server = try Server(listener: listener, options: options) { self.answer(self.gateway.read($0)) }
        self.server.withLock { $0 = server }
        signals.forward { signal in
            if signal == .reload { self.catalog.reload() } else { server.stop() }
        }
        log.info("serving", ["socket": listener.description, "threads": options.threads])
        ServerProcess.announceReadiness()
        server.run()
        catalog.stop()
        log.info("stopped")
    }

    private func answer(_ call: Gateway.Call) -> Answer {
        if let response = quickResponse(to: call) { return .now(gateway.reply(to: call, with: response)) }
        return .later { [self] pending in
            admission.enqueue(call, isAbandoned: pending.isAbandoned) { [self] outcome in
                pending.send(gateway.reply(to: call, with: response(to: call, after: outcome)))
            }
        }
    }

    private func response(to call: Gateway.Call, after outcome: Admission.Outcome) -> Response {
        switch outcome {
        case .answered(let response): return response
        case .refused(let refusal):
            metrics.record(refusal)
            return handler.refuse(call.request)
        }
    }

    private func quickResponse(to call: Gateway.Call) -> Response? {
        switch call.target.route {
        case .health: .health(for: call)
        case .readiness: .readiness(for: call, snapshot: catalog.snapshot, status: catalog.status, handler: handler)
        case .metrics: .report(for: call, type: MetricsPage.contentType, body: Array(metricsPage.text.utf8))
        default: admission.answerIfQuick(call)
        }
    }

    private var metricsPage: MetricsPage {
        var page = MetricsPage()
        metrics.write(to: &page)
        page.add(catalog.status, listings: catalog.snapshot.listingCount)
        if let server = server.withLock({ $0 }) {
            page.add("connections", server.connectionCount, "FastCGI connections that are open.")
            page.add("threads", server.threadCount, "Threads that read requests, and answer the quick ones.")
        }
        page.add("requests_waiting", admission.waitingCount, "Searches that are waiting for a thread.")
        incidents.write(to: &page)
        return page
    }
}
