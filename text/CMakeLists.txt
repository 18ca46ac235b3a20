# Tables, units, escapes and JSON lines, which every command prints with.
find_package(fmt CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(nqueens_text STATIC ${sources})
nqueens_configure(nqueens_text)
target_link_libraries(nqueens_text PUBLIC nqueens_internal PRIVATE fmt::fmt ICU::uc)
target_compile_options(nqueens_text PRIVATE $<IF:$<CONFIG:Debug>,-O0,-O1>)
