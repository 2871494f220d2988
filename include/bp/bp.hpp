/** @file
 * The whole API for C++17: a thin layer over the C calls, whose headers state the rules.
 *
 * The C type bp_world is the class bp::world, and bp_world_add() is its member add(). Where C has a second form that
 * ends in _double, the one member takes doubles. An array and its count are a bp::span, a callback and its user data
 * are any callable, and a value that C stores through a pointer comes back in a bp::result.
 *
 * It needs neither exceptions nor RTTI. Only constructors, bp::status::check() and bp::result::value() throw, or abort
 * where there are no exceptions; so does std::vector where a call returns one. */
#ifndef BP_BP_HPP
#define BP_BP_HPP

#include <bp/bp.h>
#include <bp/cpp/inputs.hpp>
#include <bp/cpp/object.hpp>
#include <bp/cpp/pairs.hpp>
#include <bp/cpp/query.hpp>
#include <bp/cpp/search.hpp>
#include <bp/cpp/span.hpp>
#include <bp/cpp/status.hpp>
#include <bp/cpp/world.hpp>

#endif
