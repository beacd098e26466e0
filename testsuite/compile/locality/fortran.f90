! Fortran's arrays are stored by columns, and those of assumed shape may have any stride.
! REQUIRES: fortran
! RUN: %gfortran -O2 -fno-inline -fno-ipa-cp -fplugin-arg-superopt-only=locality %dump %s -o %t \
! RUN:   | FileCheck %s
! RUN: %run %t

! CHECK-DAG: LOCALITY: turn_: {{.*}} tiles of
subroutine turn(a, o, n, m)
  integer :: n, m, a(n, m), o(m, n)
  o = transpose(a)
end subroutine

! CHECK-DAG: LOCALITY: row_sums_: {{.*}} the outer loop moves innermost
subroutine row_sums(a, o)
  integer :: a(:, :), o(:), i, j
  do i = 1, size(a, 1)
    o(i) = 0
    do j = 1, size(a, 2)
      o(i) = o(i) + a(i, j)
    end do
  end do
end subroutine

program main
  interface
    subroutine row_sums(a, o)
      integer :: a(:, :), o(:)
    end subroutine
  end interface
  integer :: a(70, 50), t(50, 70), o(70), i
  a = reshape([(i, i = 1, 3500)], [70, 50])
  call turn(a, t, 70, 50)
  if (any([(any(t(:, i) /= a(i, :)), i = 1, 70)])) stop 1
  call row_sums(a, o)
  if (any(o /= [(50 * i + 85750, i = 1, 70)])) stop 2
  call row_sums(a(1:70:2, :), o(1:35))
  if (any(o(1:35) /= [(50 * i + 85750, i = 1, 70, 2)])) stop 3
end program
