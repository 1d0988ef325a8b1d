/// One peer's socket, and how far its request or answer has come. Nothing here ever blocks on the peer.
struct Connection {
    enum Phase {
        /// Accepted, and nothing received yet.
        case new
        /// Kept open between requests.
        case idle
        case reading
        case writing
        case closed
    }

    /// A worker's buffers, reused from one request to the next.
    struct Scratch {
        var input = [UInt8](repeating: 0, count: 64 * 1024)
        var output: [UInt8] = []
    }

    let socket: Socket
    private(set) var phase = Phase.new
    /// When the phase began.
    private(set) var since = ContinuousClock.now

    private var assembler = RequestAssembler()
    private var unsent: ArraySlice<UInt8> = []
    private var isKept = true
    private var isClosedByLibrary = false

    init(_ socket: Socket) { self.socket = socket }

    /// Does what can be done without waiting. Returns what to wait for next, or nil when the connection is over.
    mutating func advance(
        with scratch: inout Scratch, _ respond: Responder
    ) throws(ProtocolViolation) -> Poller.Interest? {
        guard phase == .writing ? send(unsent) : receive(with: &scratch, respond) else { return nil }
        while unsent.isEmpty, isKept, !assembler.isEmpty, let outcome = try assembler.next() {
            switch outcome {
            case .request(let records):
                guard let request = LibraryRequest(records: records), answer(request, &scratch.output, respond)
                else { return nil }
            case .answer(let records, let keepsConnection):
                isKept = keepsConnection
                guard send(records[...]) else { return nil }
            }
        }
        guard isKept || !unsent.isEmpty else { return nil }
        let next: Phase = !unsent.isEmpty ? .writing : assembler.isEmpty ? .idle : .reading
        if next != phase || next == .idle {
            phase = next
            since = .now
        }
        return next == .writing ? .writing : .reading
    }

    mutating func close() {
        if !isClosedByLibrary { socket.close() }
        phase = .closed
    }

    /// False when the peer has gone.
    private mutating func receive(with scratch: inout Scratch, _ respond: Responder) -> Bool {
        // The usual case: the whole request is there, and libfcgi reads it straight from the socket.
        if assembler.isEmpty, case .bytes(let count) = socket.receive(into: &scratch.input, peeking: true),
            count <= LibraryRequest.readSize, RequestAssembler.isWholeRequest(scratch.input, count: count)
        {
            guard let request = LibraryRequest(reading: socket.descriptor) else {
                isClosedByLibrary = true
                return false
            }
            return answer(request, &scratch.output, respond)
        }
        let transfer = socket.receive(into: &scratch.input)
        if case .bytes(let count) = transfer { assembler.append(scratch.input[..<count]) }
        return transfer != .ended
    }

    private mutating func answer(
        _ request: borrowing LibraryRequest, _ output: inout [UInt8], _ respond: Responder
    ) -> Bool {
        isKept = request.keepsConnection
        output.appendReply(request.withParameters(respond), to: request.id)
        defer { output.removeAll(keepingCapacity: output.capacity <= 256 * 1024) }
        return send(output[...])
    }

    /// Sends what the socket will take, and keeps the rest. False when the peer has gone.
    private mutating func send(_ bytes: ArraySlice<UInt8>) -> Bool {
        switch socket.send(bytes) {
        case .bytes(let count): unsent = count == bytes.count ? [] : bytes.dropFirst(count)
        case .wouldBlock: unsent = bytes
        case .ended: return false
        }
        return true
    }
}
