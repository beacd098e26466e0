! Fortran's loops test at the top, and its integers are signed.
! REQUIRES: fortran
! RUN: %gfortran -O2 -fno-inline -fno-ipa-cp -fplugin-arg-superopt-only=schedule %dump %s -o %t \
! RUN:   | FileCheck %s
! RUN: %run %t

! CHECK: SCHEDULE: horner_: {{.*}} stepped
integer(8) function horner(c, n, x)
  integer :: n, i
  integer(8) :: c(n), x
  horner = 0
  do i = 1, n
    horner = horner * x + c(i)
  end do
end function

program main
  integer(8), external :: horner
  integer(8) :: c(100)
  integer :: n
  c(1::2) = 3
  c(2::2) = -3000000
  do n = 1, 100
    if (horner(c, n, 1000000_8) /= 3 * mod(n, 2)) stop 1
  end do
end program
