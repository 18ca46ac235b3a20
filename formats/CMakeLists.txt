# Reading and drawing boards. The programs link this; the library does not, and so needs no ICU.
find_package(ICU REQUIRED COMPONENTS uc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(nqueens_formats STATIC ${sources})
nqueens_configure(nqueens_formats)
target_include_directories(nqueens_formats INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(nqueens_formats PUBLIC nqueens::static PRIVATE ICU::uc)
