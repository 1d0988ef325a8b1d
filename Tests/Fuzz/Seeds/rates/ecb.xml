<?xml version='1.0'?><g:Envelope xmlns:g='g'><Cube><Cube time='2027-01-05'><Cube currency='USD' rate='1.25'/></Cube></Cube></g:Envelope>
