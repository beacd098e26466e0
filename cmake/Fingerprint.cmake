# Run as a script. Writes OUTPUT, a header with a hash of the files in INPUTS.
set(hashes "")
foreach(input IN LISTS INPUTS)
  file(SHA1 "${input}" hash)
  string(APPEND hashes "${hash}")
endforeach()
string(SHA1 hash "${hashes}")
string(SUBSTRING "${hash}" 0 12 hash)
file(WRITE "${OUTPUT}" "#define SUPEROPT_FINGERPRINT \"${hash}\"\n")
