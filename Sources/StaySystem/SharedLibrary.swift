import Glibc

/// A C library that is loaded when first needed, so that no other start pays for it. It is never unloaded.
package struct SharedLibrary<Failure: Error> {
    private let handle: UnsafeMutableRawPointer
    private let name: String
    private let failure: (String) -> Failure

    /// - Parameter advice: The message if the library is missing.
    package init(_ name: String, advice: String, failure: @escaping (String) -> Failure) throws(Failure) {
        guard let handle = dlopen(name, RTLD_NOW | RTLD_LOCAL) else { throw failure(advice) }
        self.handle = handle
        self.name = name
        self.failure = failure
    }

    /// - Precondition: `Function` is the C function's own type.
    package func find<Function>(_ symbol: String) throws(Failure) -> Function {
        guard let address = dlsym(handle, symbol) else { throw failure("\(name) lacks \(symbol)") }
        return unsafeBitCast(address, to: Function.self)
    }
}
