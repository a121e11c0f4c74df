# Builds the library RECIPE from its folder in SOURCES.
cmake_minimum_required(VERSION 3.22)
project(Recipe LANGUAGES C CXX)
add_compile_options(-w)
include(${RECIPE}.cmake)
